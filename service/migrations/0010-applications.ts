export async function applications(): Promise<void> {}

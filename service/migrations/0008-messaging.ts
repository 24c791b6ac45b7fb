export async function messaging(): Promise<void> {}

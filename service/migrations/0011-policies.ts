export async function policies(): Promise<void> {}

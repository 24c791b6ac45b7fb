export async function tokens(): Promise<void> {}

export async function operations(): Promise<void> {}

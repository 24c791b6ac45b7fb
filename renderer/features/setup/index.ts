export const loadFirstRunScreen = async () => (await import('./FirstRunScreen.tsx')).FirstRunScreen;

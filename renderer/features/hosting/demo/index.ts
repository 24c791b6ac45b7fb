export const loadDemoPanel = async () => (await import('./DemoPanel.tsx')).DemoPanel;

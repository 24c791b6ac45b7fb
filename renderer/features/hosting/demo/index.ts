export const loadDemoPanel = () => import('./DemoPanel.tsx');

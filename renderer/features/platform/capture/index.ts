export { simulatedCamerasAtom, type SimulatedCamera } from './cameras.ts';
export { GuidedCapture } from './GuidedCapture.tsx';
export { StationWait } from './StationWait.tsx';

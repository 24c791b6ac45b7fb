export const whoMayCall = {};

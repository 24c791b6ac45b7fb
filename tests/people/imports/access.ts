export const whoMayCall = {
  '1 2 4 10': 'imports.upload imports.inspect imports.start imports.latest',
};

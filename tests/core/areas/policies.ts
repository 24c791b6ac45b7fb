export const whoMayCall = {};

export async function furnish() {
  return {};
}

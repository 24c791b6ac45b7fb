export const whoMayCall = {
  '1 2 3 4 5 6 7 8 9 10': 'stations.register',
  '1 2 5 6 10': 'stations.list',
  '1 2 10': 'stations.setStatus',
};

export async function furnish({ newStation }) {
  const { stationId } = await newStation();
  return { ids: { stationId }, values: { status: 'blocked' } };
}

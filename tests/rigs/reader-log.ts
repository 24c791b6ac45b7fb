/** Collects what a reader host reports. Give `hear` each of its messages. */
export function readerLog() {
  let status = { readers: [], faults: [] };
  const reads = [];
  return {
    reads,
    hear(message) {
      if (message.kind === 'status') status = message;
      if (message.kind === 'read') reads.push(message.reading);
    },
    names: () => status.readers.map(({ name }) => name),
    faults: () => status.faults.map(({ driver }) => driver),
    reader: (name) => status.readers.find((reader) => !name || reader.name === name),
  };
}

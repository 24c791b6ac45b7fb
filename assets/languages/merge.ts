interface Words {
  [key: string]: string | Words;
}

type Merged<Parts> = Parts extends [infer First, ...infer Rest] ? First & Merged<Rest> : unknown;

function mergeTwo(into: Words, part: Words): Words {
  const merged = { ...into };
  for (const [key, value] of Object.entries(part)) {
    const present = merged[key];
    merged[key] =
      typeof present === 'object' && typeof value === 'object' ? mergeTwo(present, value) : value;
  }
  return merged;
}

/** Each area has a file of its own, and may add to sections that another began. */
export function merge<Parts extends Words[]>(...parts: Parts): Merged<Parts> {
  return parts.reduce(mergeTwo) as Merged<Parts>;
}

// Service tests set and check the same few passwords thousands of times, so Argon2id's answers are kept.
import { setTimeout as pause } from 'node:timers/promises';

const waitForRivalsMs = 5;
let started = 0;
let underWay = 0;

/** Calls that overlap do the whole work, because its slowness is what lets requests race. */
export function remembering(work) {
  const answers = new Map();
  return async (...args) => {
    const question = JSON.stringify(args);
    const turn = (started += 1);
    underWay += 1;
    try {
      if (answers.has(question) && underWay === 1) {
        await pause(waitForRivalsMs);
        if (started === turn) return answers.get(question);
      }
      const answer = await work(...args);
      answers.set(question, answer);
      return answer;
    } finally {
      underWay -= 1;
    }
  };
}

import { randomUUID } from 'node:crypto';
import { policies, type Workflow } from '#contract/access/policies';
import { invalidFields, message, wordsOf } from '#contract/platform/core';
import { areApart, factorName } from '#contract/sign-in/factors';
import { refuseIfUsed } from '#service/people/groups';
import { handle, type Handler, type ReadContext } from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import type { Factors } from '#service/sign-in/factors';
import { listed, without, withSaved, type Audited, type ChangeRulebook } from './change.ts';
import { readRulebook, withId, type Rulebook, type StoredWorkflow } from './rulebook.ts';

const labels: Record<string, string | undefined> = wordsOf('console').factors.names;

/** As the screens name it, for what is read without one: an export or an audit record. */
export const factorLabel = (factor: string): string => labels[factor] ?? factor;

const labelled = (factors: string[]): string | null => listed(factors.map(factorLabel));

function present({ rules }: Rulebook, workflow: StoredWorkflow): Workflow {
  const demanding = rules.filter(({ workflowId }) => workflowId === workflow.id);
  return { ...workflow, workflowId: workflow.id, rules: demanding.length };
}

const audited = ({ name, first, second }: StoredWorkflow): Audited => ({
  name,
  firstFactors: labelled(first),
  secondFactors: labelled(second),
});

/** One factor cannot be both the first and the second, and nor can two on the same phone. */
function refuseIfDeadEnd({ first, second }: StoredWorkflow): void {
  const stranded =
    second.length > 0 && first.find((one) => !second.some((other) => areApart(one, other)));
  if (stranded)
    throw invalidFields({
      second: message('fields', 'noSecondAfter', { factor: factorLabel(stranded) }),
    });
}

async function listWorkflows(context: ReadContext): Promise<Workflow[]> {
  const rulebook = await readRulebook(context);
  return rulebook.workflows.map((workflow) => present(rulebook, workflow));
}

export function workflowHandlers(change: ChangeRulebook, factors: Factors): Handler[] {
  return [
    handle(policies.workflows, async (_, context) => {
      const unavailable: string[] = [];
      for (const name of factorName.options)
        if ((await factors[name].isAvailable?.(context)) === false) unavailable.push(name);
      return { rows: await listWorkflows(context), unavailable };
    }),

    handle(policies.saveWorkflow, async ({ workflowId, ...fields }, context) => {
      const rulebook = await readRulebook(context);
      const before = workflowId
        ? audited(withId(rulebook.workflows, workflowId, 'workflowNotFound'))
        : undefined;
      const workflow = { id: workflowId ?? randomUUID(), ...fields };
      refuseIfDeadEnd(workflow);
      const parts = { workflows: withSaved(rulebook.workflows, workflow) };
      await change(context, { parts, subject: workflow, before, after: audited(workflow) });
      return present(rulebook, workflow);
    }),

    handle(policies.deleteWorkflow, async ({ workflowId }, context) => {
      const { workflows } = await readRulebook(context);
      const subject = withId(workflows, workflowId, 'workflowNotFound');
      await refuseIfUsed(context, subject);
      await change(context, {
        parts: { workflows: without(workflows, subject) },
        subject,
        before: audited(subject),
      });
    }),
  ];
}

export const workflowExport = shortExportable(policies.workflows, 'workflows', listWorkflows, {
  Workflow: (workflow) => workflow.name,
  'First factors': (workflow) => labelled(workflow.first),
  'Second factors': (workflow) => labelled(workflow.second),
  Rules: (workflow) => workflow.rules,
});

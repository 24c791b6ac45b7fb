import type { ReactNode } from 'react';
import { epcs } from '#contract/epcs';
import { message } from '#contract/platform/core';
import { t, useOperation } from '#renderer/core';
import { Loaded, Page, Split } from '#renderer/ui';
import { Checklist } from './Checklist.tsx';
import { FacilitiesCard } from './FacilitiesCard.tsx';
import { GroupsCard } from './GroupsCard.tsx';
import { ProposalCard } from './ProposalCard.tsx';
import { RulesCard } from './RulesCard.tsx';

export default function SetUpPage(): ReactNode {
  return (
    <Page title={message('menu', 'epcsSetUp')} summary={t('epcs.summary')}>
      <Loaded query={useOperation(epcs.setUp, {})}>
        {(setUp) => (
          <>
            {setUp.proposal && <ProposalCard proposal={setUp.proposal} />}
            <Split
              main={<RulesCard setUp={setUp} />}
              side={<Checklist items={setUp.checklist} />}
              below={
                <>
                  <FacilitiesCard facilities={setUp.facilities} />
                  <GroupsCard setUp={setUp} />
                </>
              }
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}

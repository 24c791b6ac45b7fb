import { accountReactions } from '../accounts/index.ts';
import { joinReactions, type Reactions } from '../core/index.ts';
import { countApplicationSignIn } from '../dashboard/index.ts';
import { deviceReactions } from '../devices/index.ts';
import {
  endFirstFactorGrace,
  followFactorChanges,
  followSeatFactors,
  followTokenModel,
  keepGroupsApart,
  refuseIfNumbersTaken,
  suspendWithAccount,
} from '../epcs/index.ts';
import { withholdAfterReset } from '../launcher/index.ts';
import { dropResetLinks } from '../links/index.ts';
import { tellOfFactorChange } from '../messaging/index.ts';
import { afterHeldFactorSet, endEnrolment } from '../phones/index.ts';
import { keepAnOwnerIn } from '../policies/index.ts';
import { closeUnlockRequests } from '../security/index.ts';
import { checkSamlSettings, endSessionsWithoutAccess } from '../sso/index.ts';
import { factors, signInReactions } from './sign-in.ts';

const ownerKept = [keepAnOwnerIn(factors)];
const accountEnded = [...ownerKept, suspendWithAccount];
const factorChanged = [
  tellOfFactorChange,
  dropResetLinks,
  followFactorChanges(factors),
  followSeatFactors(factors),
];

export const reactions: Reactions = joinReactions(
  deviceReactions,
  accountReactions,
  signInReactions,
  {
    groupJoined: [...ownerKept, keepGroupsApart],
    userAdded: [keepGroupsApart],
    userActivated: [suspendWithAccount],
    userEdited: [endFirstFactorGrace],
    providerChanged: [endFirstFactorGrace],
    directorySaved: [endFirstFactorGrace],
    userRestored: [refuseIfNumbersTaken],
    groupLeft: ownerKept,
    roleGiven: ownerKept,
    userDeactivated: accountEnded,
    userDeleted: accountEnded,
    userOffboarded: accountEnded,
    accountLocked: ownerKept,
    factorSet: [...factorChanged, afterHeldFactorSet, withholdAfterReset],
    factorRemoved: factorChanged,
    tokenEdited: [followTokenModel(factors)],
    badgeEnrolled: [tellOfFactorChange],
    badgeReplaced: [tellOfFactorChange],
    badgeLent: [tellOfFactorChange],
    badgeTransferred: [tellOfFactorChange],
    badgeRemoved: [tellOfFactorChange],
    passwordReset: [...factorChanged, endEnrolment, withholdAfterReset],
    passwordChanged: [...factorChanged, endEnrolment, withholdAfterReset],
    ownerRescued: [dropResetLinks, endEnrolment, withholdAfterReset],
    sessionsEnded: [endEnrolment],
    ownSessionsEnded: [endEnrolment],
    signIn: [countApplicationSignIn],
    applicationAdded: [checkSamlSettings],
    applicationUnassigned: [endSessionsWithoutAccess],
    applicationEdited: [checkSamlSettings, endSessionsWithoutAccess],
    accountUnlocked: [closeUnlockRequests],
  },
);

import { withholdAfterReset } from '#service/access/launcher';
import { keepAnOwnerIn } from '#service/access/policies';
import { checkSamlSettings, endSessionsWithoutAccess } from '#service/access/sso';
import {
  endFirstFactorGrace,
  followFactorChanges,
  followSeatFactors,
  followTokenModel,
  keepGroupsApart,
  refuseIfNumbersTaken,
  suspendWithAccount,
} from '#service/epcs';
import { accountReactions } from '#service/hosting/customers';
import { dropResetLinks } from '#service/methods/mailed-links';
import { afterHeldFactorSet, endEnrolment } from '#service/methods/phones';
import { tellOfFactorChange } from '#service/people/messaging';
import { joinReactions, type Reactions } from '#service/platform/core';
import { closeUnlockRequests } from '#service/sign-in/alerts';
import { countApplicationSignIn } from '#service/support/dashboard';
import { deviceReactions } from '#service/sync/devices';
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

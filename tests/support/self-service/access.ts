import { badgeFromHex } from '#contract/methods/badges';
import { pin } from '#tests/rigs/service.ts';

export const whoMayCall = {
  '1 2 3 4 5 6 7 8 9 10': `selfService.sessions selfService.endSessions selfService.activity
    selfService.setPin selfService.removeAddress selfService.badges selfService.enrolBadge
    selfService.reportBadgeLost`,
};

export const furnish = () => ({
  values: { ...badgeFromHex('1EA68671'), newPin: pin, factor: 'sms' },
});

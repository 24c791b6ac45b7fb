import { PackagePlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { billing, type PurchasedAddOn } from '#contract/hosting/billing';
import { paths } from '#contract/platform/core';
import { formatNumber, t, useMay, useWrite } from '#renderer/core';
import { Button, Card, Item, ItemList, ActionsMenu, notifyFailure, Pill, Text } from '#renderer/ui';
import { addOnPrice } from './labels.ts';

function HeldAddOn({ addOn, mayChange }: { addOn: PurchasedAddOn; mayChange: boolean }): ReactNode {
  const write = useWrite();
  const { name, units, purchaseType, endsWithPeriod } = addOn;
  const toggle = {
    label: t(endsWithPeriod ? 'billing.addOns.keep' : 'billing.addOns.end'),
    run: () =>
      void write(billing.endAddOn, { enum: addOn.enum, endsWithPeriod: !endsWithPeriod }).catch(
        notifyFailure,
      ),
  };
  const title = purchaseType === 'U' ? `${name} × ${formatNumber(units)}` : name;
  return (
    <Item icon={PackagePlus} title={title} note={addOnPrice(addOn)}>
      {endsWithPeriod && <Pill tone="caution">{t('billing.addOns.ending')}</Pill>}
      {mayChange && <ActionsMenu label={t('billing.actionsFor', { name })} actions={[toggle]} />}
    </Item>
  );
}

export function HeldAddOns({
  addOns,
  isOwn,
}: {
  addOns: PurchasedAddOn[];
  isOwn: boolean;
}): ReactNode {
  const navigate = useNavigate();
  const mayChange = useMay()(billing.endAddOn) && isOwn;
  const buy = (
    <Button isSmall onPress={() => void navigate(paths.addOns)}>
      {t('billing.addOns.buy')}
    </Button>
  );
  return (
    <Card title={t('billing.addOns.title')} actions={mayChange && buy} isFlush={addOns.length > 0}>
      {addOns.length === 0 ? (
        <Text muted>{t('billing.addOns.noneHeld')}</Text>
      ) : (
        <ItemList>
          {addOns.map((addOn) => (
            <HeldAddOn key={addOn.enum} addOn={addOn} mayChange={mayChange} />
          ))}
        </ItemList>
      )}
    </Card>
  );
}

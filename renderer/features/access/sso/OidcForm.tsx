import { t } from '#renderer/core';
import { kindForm, linesOf } from '#renderer/features/access/applications';
import { Switch, TextArea, TextField } from '#renderer/ui';

export const OidcForm = kindForm({
  kind: 'oidc',
  valuesOf: (settings) => ({
    redirectUris: settings.redirectUris?.join('\n') ?? '',
    postLogoutRedirectUris: settings.postLogoutRedirectUris?.join('\n') ?? '',
    homeUrl: settings.homeUrl ?? '',
    isPublic: settings.isPublic ?? false,
    needsPkce: settings.needsPkce ?? true,
  }),
  settingsOf: ({ redirectUris, postLogoutRedirectUris, homeUrl, isPublic, needsPkce }) => ({
    kind: 'oidc',
    redirectUris: linesOf(redirectUris),
    postLogoutRedirectUris: linesOf(postLogoutRedirectUris),
    homeUrl: homeUrl.trim() || null,
    isPublic,
    needsPkce: needsPkce || isPublic,
  }),
  Fields({ form }) {
    const words = (name: keyof typeof form.values) => ({
      label: t(`sso.oidc.fields.${name}`),
      hint: t(`sso.oidc.hints.${name}`),
    });
    const described = <Name extends keyof typeof form.values>(name: Name) => ({
      ...form.field(name),
      ...words(name),
    });
    return (
      <>
        <TextArea {...described('redirectUris')} rows={2} />
        <TextArea {...described('postLogoutRedirectUris')} rows={2} />
        <TextField {...described('homeUrl')} />
        <Switch {...described('isPublic')} />
        {!form.values.isPublic && <Switch {...described('needsPkce')} />}
      </>
    );
  },
});

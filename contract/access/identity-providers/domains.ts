import { line, message, z } from '#contract/platform/core';

const label = '[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?';
const hostName = new RegExp(`^(?:${label}\\.)+(?=[a-z])${label}$`);

/** Room is left for the label that the proof is published under. */
const longestDomain = 240;

/** In lower case and in ASCII, as DNS has it. A leading @ and a closing dot are forgiven. */
export const domainName = line(longestDomain)
  .min(1)
  .transform((text, context) => {
    const bare = text.replace(/^@|\.$/g, '');
    const name = /[/\\:@?#%]/.test(bare) ? '' : (URL.parse(`https://${bare}`)?.hostname ?? '');
    if (name.length <= longestDomain && hostName.test(name)) return name;
    context.addIssue({ code: 'custom', message: message('fields', 'domainName') });
    return z.NEVER;
  });

export const domainSchema = z.object({
  domainId: z.string(),
  domainName: z.string(),
  /** The TXT record that proves it. */
  recordName: z.string(),
  recordValue: z.string(),
  provenAt: z.string().nullable(),
});

export type Domain = z.infer<typeof domainSchema>;

// A real OpenLDAP server in a temporary folder. It also knows the attributes that Active Directory has.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { newCertificate } from './certificate.ts';
import { administer } from './ldap.ts';
import { findProgram, freePort, skipReason } from './programs.ts';

export const suffix = 'dc=harbour,dc=example';
export const reader = { name: `cn=lanyard,${suffix}`, password: 'Bind-Secret-91' };
/** The server stops giving this one entries after two. */
export const cappedReader = { name: `cn=capped,${suffix}`, password: reader.password };
export const wardPassword = 'Directory-Ward-55';

export const slapdSkipReason = () => skipReason(findProgram('slapd'), 'slapd');

const text = 'EQUALITY caseIgnoreMatch SYNTAX 1.3.6.1.4.1.1466.115.121.1.15';
const bytes = 'EQUALITY octetStringMatch SYNTAX 1.3.6.1.4.1.1466.115.121.1.40';
const windowsTexts = `sAMAccountName objectCategory userAccountControl accountExpires primaryGroupID
  primaryGroupToken lockoutTime pwdLastSet dNSHostName operatingSystem`.split(/\s+/);

// The arc is the one that is set aside for examples.
const windowsSchema = [
  ...windowsTexts.map((name, index) => `attributetype ( 2.999.1.${index} NAME '${name}' ${text} )`),
  ...['objectGUID', 'unicodePwd'].map(
    (name, index) => `attributetype ( 2.999.2.${index} NAME '${name}' ${bytes} )`,
  ),
  ...['user', 'group', 'computer'].map(
    (name, index) => `objectclass ( 2.999.3.${index} NAME '${name}' STRUCTURAL MUST cn )`,
  ),
];

const configuration = (folder) => `
${['core', 'cosine', 'nis', 'inetorgperson'].map((name) => `include /etc/ldap/schema/${name}.schema`).join('\n')}
${windowsSchema.join('\n')}
attributeoptions range=
modulepath /usr/lib/ldap
moduleload back_mdb
moduleload ppolicy
allow bind_anon_dn
TLSCertificateFile ${folder}/cert
TLSCertificateKeyFile ${folder}/key
database mdb
maxsize 268435456
dbnosync
directory ${folder}
suffix "${suffix}"
rootdn "cn=root,${suffix}"
rootpw root
index objectClass,entryUUID,uid eq
limits dn.exact="${reader.name}" size.soft=500 size.hard=500 size.prtotal=unlimited
limits dn.exact="${cappedReader.name}" size=2
access to * by dn.exact="${reader.name}" manage by anonymous auth by users read
overlay ppolicy
ppolicy_default "cn=policy,${suffix}"
`;

export const ldif = (entries) =>
  entries
    .map((entry) =>
      Object.entries(entry)
        .flatMap(([name, values]) =>
          [values].flat().map((value) => `${name}:: ${Buffer.from(value).toString('base64')}\n`),
        )
        .join(''),
    )
    .join('\n');

export const unit = (ou, base = suffix) => ({
  dn: `ou=${ou},${base}`,
  objectClass: 'organizationalUnit',
  ou,
});

export const person = (uid, base, fields) => ({
  dn: `uid=${uid},${base}`,
  objectClass: 'inetOrgPerson',
  ...{
    uid,
    cn: uid,
    givenName: 'Zoë',
    sn: uid,
    mail: `${uid}@harbour.example`,
    userPassword: wardPassword,
  },
  ...fields,
});

export const group = (cn, base, members) => ({
  dn: `cn=${cn},${base}`,
  objectClass: 'groupOfNames',
  cn,
  member: members.map(({ dn }) => dn),
});

export const staffOf = (base, count) =>
  Array.from({ length: count }, (_, index) =>
    person(`nurse${index}`, base, {
      mobile: `+1312555${String(index % 10_000).padStart(4, '0')}`,
      departmentNumber: `Ward ${index % 40}`,
    }),
  );

const account = ({ name, password }) => ({
  dn: name,
  objectClass: ['organizationalRole', 'simpleSecurityObject'],
  cn: /^cn=(\w+)/.exec(name)[1],
  userPassword: password,
});

export async function startSlapd(entries = []) {
  const folder = mkdtempSync(path.join(tmpdir(), 'lanyard-slapd-'));
  const [certificate, file] = [newCertificate(), path.join(folder, 'slapd.conf')];
  for (const [name, pem] of Object.entries(certificate))
    writeFileSync(path.join(folder, name), pem);
  writeFileSync(file, configuration(folder));
  const policy = {
    pwdAttribute: '2.5.4.35',
    pwdLockout: 'TRUE',
    pwdMaxFailure: '3',
    pwdMustChange: 'TRUE',
  };
  const first = [
    { dn: suffix, objectClass: ['dcObject', 'organization'], dc: 'harbour', o: 'Harbour General' },
    {
      dn: `cn=policy,${suffix}`,
      objectClass: ['organizationalRole', 'pwdPolicy'],
      cn: 'policy',
      ...policy,
    },
    ...[reader, cappedReader].map(account),
  ];
  execFileSync(findProgram('slapadd'), ['-q', '-f', file], { input: ldif([...first, ...entries]) });

  const [port, tlsPort] = [await freePort(), await freePort()];
  const url = `ldap://127.0.0.1:${port}`;
  const server = spawn(
    findProgram('slapd'),
    ['-d', '0', '-f', file, '-h', `${url} ldaps://127.0.0.1:${tlsPort}`],
    { stdio: 'ignore' },
  );
  const { admin, ...tools } = await administer({ url }, `cn=root,${suffix}`, 'root');
  return {
    ...{ url, port, tlsPort, admin, authority: certificate.cert },
    connectionTo: (baseDn, more) => ({
      ...{ type: 3, isActiveDirectory: false, host: '127.0.0.1', port, security: 'none' },
      ...{ bindName: reader.name, baseDn, ...more },
    }),
    ...tools,
    read: async ({ dn }, ...attributes) =>
      (await admin.search(dn, { scope: 'base', attributes })).searchEntries[0],
    async stop() {
      await admin.unbind();
      server.kill('SIGKILL');
      await once(server, 'exit');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

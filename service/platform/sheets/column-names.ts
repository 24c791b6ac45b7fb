import { fold } from '#contract/platform/core';

/** A header with its case, accents, spacing and punctuation folded away. */
export function columnKey(header: string): string {
  return fold(header).replace(/[^\p{L}\p{N}]/gu, '');
}

const keysOf = (words: string): string[] => words.split(/\s+/).map(columnKey);

/** Long enough to mean a password wherever they stand in a header. */
const passwordStems = keysOf(`password passwd passcode passphrase pwd pincode pinnumber passwort
  kennwort motdepasse contraseña contrasenya palavrapasse wachtwoord lösenord passord adgangskode
  salasana jelszó пароль 密码 密碼 パスワード 暗証番号 비밀번호 סיסמה المرور`);

/** These also occur inside harmless words, such as Shipping. */
const passwordWords = new Set(
  keysOf('pin pins userpin pw pass psw pswd mdp senha clave hasło heslo parola şifre nthash'),
);

export function isPasswordColumn(header: string): boolean {
  const key = columnKey(header);
  const words = fold(header.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')).split(/\P{L}+/u);
  return (
    passwordStems.some((stem) => key.includes(stem)) ||
    [key, ...words].some((word) => passwordWords.has(word))
  );
}

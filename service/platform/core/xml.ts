import { SaxesParser } from 'saxes';

/** Names come without their namespace prefix. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  text: string;
  children: XmlElement[];
}

const deepestNesting = 50;

/** For a small document from outside. Throws an error that says what is wrong with it. */
export function readXml(xml: string): XmlElement {
  const parser = new SaxesParser({ xmlns: true });
  const document: XmlElement = { name: '', attributes: {}, text: '', children: [] };
  const open = [document];
  const current = (): XmlElement => open.at(-1) ?? document;

  parser.on('doctype', () => parser.fail('a DOCTYPE is not allowed.'));
  parser.on('opentag', ({ local: name, attributes }) => {
    const values = Object.values(attributes).map(
      ({ name, value }) => [name, value.trim()] as const,
    );
    const element = { name, attributes: Object.fromEntries(values), text: '', children: [] };
    current().children.push(element);
    if (open.push(element) > deepestNesting) parser.fail('nested too deeply.');
  });
  parser.on('text', (text) => (current().text += text));
  parser.on('cdata', (text) => (current().text += text));
  parser.on('closetag', () => open.pop());
  parser.write(xml.trimStart()).close();
  return document.children[0] ?? document;
}

/** Those of this name at any depth, the element itself included. */
export function elementsNamed(element: XmlElement, name: string): XmlElement[] {
  if (element.name === name) return [element];
  return element.children.flatMap((child) => elementsNamed(child, name));
}

/** In SAML metadata, in base64. */
export function signingCertificatesIn(descriptor: XmlElement): string[] {
  return elementsNamed(descriptor, 'KeyDescriptor')
    .filter(({ attributes }) => attributes.use !== 'encryption')
    .flatMap((key) => elementsNamed(key, 'X509Certificate'))
    .map(({ text }) => text.replace(/\s/g, ''));
}

import { SaxesParser, type SaxesTagNS } from 'saxes';

export type XmlAttributes = Record<string, string | undefined>;

/** Names come without their namespace prefix, which differs from one program to the next. */
export interface XmlVisitor {
  open(name: string, attributes: XmlAttributes, line: number): void;
  text?(text: string): void;
  close?(name: string): void;
}

export interface XmlElement {
  name: string;
  line: number;
  attributes: XmlAttributes;
  text: string;
  children: XmlElement[];
}

interface XmlOptions {
  /** Makes the error for a document that is malformed, or that a guard has stopped. */
  refuse?(fault: { hasDtd: boolean; line: number }): Error;
  /** Refuses a prefix that is not declared. */
  checksNamespaces?: boolean;
}

const deepestNesting = 64;

/** In characters. The parser holds a tag or a text in memory until it ends. */
const longestToken = 1024 * 1024;

export const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

const valuesOf = (attributes: SaxesTagNS['attributes']): XmlAttributes =>
  Object.fromEntries(Object.values(attributes).map(({ name, value }) => [name, value.trim()]));

/** The one parser of XML from outside. It takes the document in pieces, and then null. */
export function xmlParser(visitor: XmlVisitor, options: XmlOptions): (text: string | null) => void {
  const parser = new SaxesParser({ xmlns: options.checksNamespaces ?? false });
  let [depth, lengthSinceTag, linesSkipped, hasBegun, hasDtd] = [0, 0, 0, false, false];

  parser.on('error', (error) => {
    throw options.refuse?.({ hasDtd, line: parser.line + linesSkipped }) ?? error;
  });
  parser.on('doctype', () => {
    hasDtd = true;
    parser.fail('a DOCTYPE is not allowed.');
  });
  parser.on('opentag', ({ name, attributes }) => {
    depth += 1;
    lengthSinceTag = 0;
    if (depth > deepestNesting) parser.fail('nested too deeply.');
    const values = options.checksNamespaces
      ? valuesOf(attributes as SaxesTagNS['attributes'])
      : attributes;
    visitor.open(localName(name), values as XmlAttributes, parser.line + linesSkipped);
  });
  parser.on('closetag', ({ name }) => {
    depth -= 1;
    visitor.close?.(localName(name));
  });
  parser.on('text', (text) => visitor.text?.(text));
  parser.on('cdata', (text) => visitor.text?.(text));

  return (piece) => {
    if (piece === null) return void parser.close();
    // XML allows nothing before its declaration, and pasted text often starts with a blank line.
    const text = hasBegun ? piece : piece.trimStart();
    linesSkipped += piece.slice(0, piece.length - text.length).split('\n').length - 1;
    hasBegun ||= text !== '';
    lengthSinceTag += text.length;
    parser.write(text);
    if (lengthSinceTag > longestToken) parser.fail('a tag or a text is too long.');
  };
}

/** Builds elements. `path` holds those that are open, and each joins its parent as it ends. */
export function treeBuilder(path: XmlElement[]): Required<XmlVisitor> {
  return {
    open: (name, attributes, line) => path.push({ name, line, attributes, text: '', children: [] }),
    text(text) {
      const element = path.at(-1);
      if (element) element.text += text;
    },
    close() {
      const element = path.length > 1 && path.pop();
      if (element) path.at(-1)?.children.push(element);
    },
  };
}

/** For a small document. Throws an error that says what is wrong with it. */
export function readXml(xml: string): XmlElement {
  const path: XmlElement[] = [];
  const write = xmlParser(treeBuilder(path), { checksNamespaces: true });
  write(xml);
  write(null);
  // The parser refuses a document that has no root.
  return path[0] as XmlElement;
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

import {
  AliasNode,
  DeleteQueryNode,
  InsertQueryNode,
  RawNode,
  SelectQueryNode,
  TableNode,
  UpdateQueryNode,
  type KyselyPlugin,
  type OperationNode,
} from 'kysely';
import { storedName } from './schema-keys.ts';

/** For raw SQL, which may change any table. */
export const anyTable = '*';

function nameOf(target: OperationNode | undefined): string {
  if (target && AliasNode.is(target)) return nameOf(target.node);
  return target && TableNode.is(target) ? storedName(target.table.identifier.name) : anyTable;
}

function tableWrittenBy(node: OperationNode): string | undefined {
  if (SelectQueryNode.is(node)) return undefined;
  if (InsertQueryNode.is(node)) return nameOf(node.into);
  if (UpdateQueryNode.is(node)) return nameOf(node.table);
  if (DeleteQueryNode.is(node)) return nameOf(node.from.froms[0]);
  const isHarmless =
    RawNode.is(node) &&
    /^\s*(select|pragma|savepoint|release|rollback) /.test(node.sqlFragments[0] ?? '');
  return isHarmless ? undefined : anyTable;
}

/** Tells of each table that a statement is about to change, by its stored name. */
export const watchingWrites = (hear: (table: string) => void): KyselyPlugin => ({
  transformQuery({ node }) {
    const table = tableWrittenBy(node);
    if (table) hear(table);
    return node;
  },
  transformResult: ({ result }) => Promise.resolve(result),
});

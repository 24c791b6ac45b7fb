import {
  AliasNode,
  AndNode,
  BinaryOperationNode,
  ColumnNode,
  IdentifierNode,
  OnNode,
  OperationNodeTransformer,
  OperatorNode,
  ParensNode,
  PrimitiveValueListNode,
  ReferenceNode,
  TableNode,
  ValueListNode,
  ValueNode,
  ValuesNode,
  WhereNode,
  type DeleteQueryNode,
  type InsertQueryNode,
  type JoinNode,
  type KyselyPlugin,
  type OperationNode,
  type SelectQueryNode,
  type UpdateQueryNode,
} from 'kysely';
import type { CompanyDb, InstallationDb } from './tables.ts';

const companyColumn = ColumnNode.create('company_id');

function tableOf(source: OperationNode): TableNode | undefined {
  if (TableNode.is(source)) return source;
  const isAliasedTable = AliasNode.is(source) && TableNode.is(source.node);
  return isAliasedTable && IdentifierNode.is(source.alias)
    ? TableNode.create(source.alias.name)
    : undefined;
}

/**
 * Adds the company to every table that a query reads, joins, changes or fills, at any depth.
 * It makes no exceptions, so a table without the column fails and does not leak.
 */
class CompanyTransformer extends OperationNodeTransformer {
  readonly #companyId: string;

  constructor(companyId: string) {
    super();
    this.#companyId = companyId;
  }

  #narrow(
    sources: readonly OperationNode[],
    condition: OperationNode | undefined,
  ): OperationNode | undefined {
    let narrowed: OperationNode | undefined = condition && ParensNode.create(condition);
    for (const table of sources.map(tableOf).filter((source) => source !== undefined)) {
      const column = ReferenceNode.create(companyColumn, table);
      const owned = BinaryOperationNode.create(
        column,
        OperatorNode.create('='),
        ValueNode.create(this.#companyId),
      );
      narrowed = narrowed ? AndNode.create(owned, narrowed) : owned;
    }
    return narrowed;
  }

  #withWhere<Query extends { where?: WhereNode }>(
    query: Query,
    sources: readonly OperationNode[],
  ): Query {
    const where = this.#narrow(sources, query.where?.where);
    return where ? { ...query, where: WhereNode.create(where) } : query;
  }

  protected override transformSelectQuery(node: SelectQueryNode): SelectQueryNode {
    return this.#withWhere(super.transformSelectQuery(node), node.from?.froms ?? []);
  }

  protected override transformUpdateQuery(node: UpdateQueryNode): UpdateQueryNode {
    const sources = [...(node.table ? [node.table] : []), ...(node.from?.froms ?? [])];
    return this.#withWhere(super.transformUpdateQuery(node), sources);
  }

  protected override transformDeleteQuery(node: DeleteQueryNode): DeleteQueryNode {
    return this.#withWhere(super.transformDeleteQuery(node), [
      ...node.from.froms,
      ...(node.using?.tables ?? []),
    ]);
  }

  protected override transformJoin(node: JoinNode): JoinNode {
    const join = super.transformJoin(node);
    const on = this.#narrow([join.table], join.on?.on);
    return on ? { ...join, on: OnNode.create(on) } : join;
  }

  protected override transformInsertQuery(node: InsertQueryNode): InsertQueryNode {
    const insert = super.transformInsertQuery(node);
    if (!insert.columns || !insert.values || !ValuesNode.is(insert.values)) {
      throw new Error("An insert through a company's handle must list its values.");
    }
    const rows = insert.values.values.map((row) =>
      PrimitiveValueListNode.is(row)
        ? PrimitiveValueListNode.create([...row.values, this.#companyId])
        : ValueListNode.create([...row.values, ValueNode.create(this.#companyId)]),
    );
    return {
      ...insert,
      columns: [...insert.columns, companyColumn],
      values: ValuesNode.create(rows),
    };
  }
}

export function scopedTo(installation: InstallationDb, companyId: string): CompanyDb {
  const transformer = new CompanyTransformer(companyId);
  const plugin: KyselyPlugin = {
    transformQuery: ({ node }) => transformer.transformNode(node),
    transformResult: ({ result }) => Promise.resolve(result),
  };
  return installation.withPlugin(plugin);
}

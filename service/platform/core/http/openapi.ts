import {
  envelopeSchema,
  eventsPath,
  needsCredential,
  permissionOf,
  productVersion,
  routeOf,
  z,
  type Operation,
} from '#contract/platform/core';

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const result = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  delete result.$schema;
  return result;
}

const envelope = { $ref: '#/components/schemas/Envelope' };

function describeInput(operation: Operation): object {
  const schema = jsonSchema(operation.input, 'input');
  if (routeOf(operation).method === 'GET') {
    const fields = Object.entries(schema.properties ?? {});
    return {
      parameters: fields.map(([name, field]) => ({
        name,
        in: 'path',
        required: true,
        schema: field,
      })),
    };
  }
  const form = operation.acceptsForm && { 'application/x-www-form-urlencoded': { schema } };
  return { requestBody: { content: { 'application/json': { schema }, ...form } } };
}

function securityOf(operation: Operation): object[] {
  if (needsCredential(operation)) return [{ bearer: [] }];
  return operation.access.audience === 'launcher' ? [{ launchSecret: [] }] : [];
}

function describe(operation: Operation): object {
  const responseData = {
    type: 'string',
    contentMediaType: 'application/json',
    contentSchema: jsonSchema(operation.output, 'output'),
  };
  const success = {
    allOf: [envelope, { type: 'object', properties: { response_data: responseData } }],
  };
  return {
    operationId: operation.name,
    summary: operation.summary,
    tags: operation.name.split('.').slice(0, 1),
    security: securityOf(operation),
    'x-audience': operation.access.audience,
    'x-permission': permissionOf(operation),
    'x-plan-feature': operation.planFeature,
    'x-audit-event': operation.audit,
    ...describeInput(operation),
    responses: {
      200: { description: 'Success', content: { 'application/json': { schema: success } } },
      default: {
        description: 'A failure, named by `error`',
        content: { 'application/json': { schema: envelope } },
      },
    },
  };
}

function plainRoute(
  operationId: string,
  summary: string,
  security: object[],
  type: string,
): object {
  return {
    get: {
      operationId,
      summary,
      security,
      responses: { 200: { description: summary, content: { [type]: {} } } },
    },
  };
}

export function openApiDocument(operations: Operation[]): object {
  const paths = operations.map((operation): [string, object] => {
    const { method, path } = routeOf(operation);
    // OpenAPI has no optional parts in a path, so the longest form is given.
    return [path.replace('?', ''), { [method.toLowerCase()]: describe(operation) }];
  });
  return {
    openapi: '3.1.0',
    info: { title: 'Lanyard identity service', version: productVersion },
    paths: {
      ...Object.fromEntries(paths),
      [eventsPath]: plainRoute(
        'events',
        'What changed, as it happens',
        [{ bearer: [] }],
        'text/event-stream',
      ),
      '/healthz': plainRoute('health', 'The process is running', [], 'application/json'),
      '/readyz': plainRoute('readiness', 'The database answers', [], 'application/json'),
    },
    components: {
      schemas: { Envelope: jsonSchema(envelopeSchema, 'input') },
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer', description: 'An API key, or an access token' },
        launchSecret: { type: 'apiKey', in: 'header', name: 'x-launch-secret' },
      },
    },
  };
}

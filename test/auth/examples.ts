/** The body that Swagger UI offers for an operation, with its required fields only. */
export function exampleBody(document, operation) {
  const exampleOf = (schema) => {
    if (schema.example !== undefined) return schema.example;
    if (schema.$ref) return exampleOf(document.components.schemas[schema.$ref.split('/').pop()]);
    if (schema.allOf) return exampleOf(schema.allOf[0]);
    if (schema.items) return Array.from({ length: schema.minItems ?? 0 }, () => exampleOf(schema.items));
    if (!schema.properties) return schema.default ?? schema.enum?.[0] ?? schema.minimum;
    return Object.fromEntries((schema.required ?? []).map((name) => [name, exampleOf(schema.properties[name])]));
  };
  const schema = operation.requestBody?.content['application/json']?.schema;
  return schema && exampleOf(schema);
}

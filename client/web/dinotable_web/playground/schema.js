// Turns the server's JSON Schemas into forms, and what is typed in a form into a message.
//
// A form checks only that each text can be read as its field's type. Ranges and lengths are left to
// the server, whose refusals are what a client's author has come to see.

/** @typedef {Record<string, any>} Schema */
/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} path The name after those of the objects around it, such as `since.seq`.
 * @property {boolean} required Whether the object around it must have it.
 * @property {string} description In Markdown.
 * @property {Schema[]} shapes What the value may be, apart from null.
 * @property {unknown[] | null} choices Every value that it can have, if they can be listed.
 * @property {Field[] | null} fields Its own fields, if it is an object.
 */
/** @typedef {{type: string, description: string, fields: Field[]}} Command */
/** @typedef {Record<string, string>} Texts What is typed in a form, by each field's path. */

/** A form cannot be made into a message. */
export class FormError extends Error {}

/** The form of each command in client.json. @param {Schema} document @returns {Command[]} */
export function commandsOf(document) {
  return document.oneOf.map((/** @type {Schema} */ reference) => {
    const schema = resolve(reference, document);
    const fields = fieldsOf(schema, document).filter(({ name }) => name !== "type");
    // Every command has an `id`, so the fields that are its own go first.
    fields.sort((a, b) => Number(a.name === "id") - Number(b.name === "id"));
    return { type: schema.properties.type.const, description: schema.description ?? "", fields };
  });
}

/** The fields of the call that makes a room, in openapi.json. @param {Schema} document */
export function roomFieldsOf(document) {
  const { schema } = document.paths["/v1/rooms"].post.requestBody.content["application/json"];
  return fieldsOf(resolve(schema, document), document);
}

/** Follows a `$ref`. @param {Schema} schema @param {Schema} document @returns {Schema} */
function resolve(schema, document) {
  if (!schema.$ref) return schema;
  /** @type {string[]} */
  const names = schema.$ref.split("/").slice(1);
  return names.reduce((parent, name) => parent[name], document);
}

/** @param {Schema} object @param {Schema} document @returns {Field[]} */
function fieldsOf(object, document, prefix = "") {
  return Object.entries(object.properties).map(([name, property]) => {
    /** @type {Schema[]} */
    const branches = property.anyOf ?? [property];
    const shapes = branches
      .map((branch) => resolve(branch, document))
      .filter(({ type }) => type !== "null");
    const [shape] = shapes;
    const path = prefix + name;
    return {
      name,
      path,
      required: object.required?.includes(name) ?? false,
      description: property.description ?? shape.description ?? "",
      shapes,
      choices: shape.type === "boolean" ? [true, false] : (shape.enum ?? null),
      fields: shape.properties ? fieldsOf(shape, document, `${path}.`) : null,
    };
  });
}

/**
 * The object that a form stands for. An empty field gets its value from `defaults`, or is left out.
 * @param {Field[]} fields @param {Texts} texts @param {Texts} [defaults]
 * @returns {Record<string, unknown>}
 * @throws {FormError} If a required field is empty, or a text is not of its field's type.
 */
export function readForm(fields, texts, defaults = {}) {
  /** @type {Record<string, unknown>} */
  const values = {};
  for (const field of fields) {
    const text = texts[field.path]?.trim() || defaults[field.path];
    if (field.fields) {
      const isUsed = field.required || field.fields.some(({ path }) => texts[path]?.trim());
      if (isUsed) values[field.name] = readForm(field.fields, texts, defaults);
    } else if (text) {
      values[field.name] = readValue(text, field.shapes, field.path);
    } else if (field.required) {
      throw new FormError(`${field.path} needs a value`);
    }
  }
  return values;
}

/** @param {string} text @param {Schema[]} shapes @param {string} path @returns {unknown} */
function readValue(text, shapes, path) {
  const types = shapes.map(({ type }) => type);
  // Other keyboards have wider digits and commas, which NFKC makes plain.
  const plain = text.normalize("NFKC");
  const number = /^-?\d+(\.\d+)?$/.test(plain) ? Number(plain) : NaN;
  if (types.includes("integer") && Number.isSafeInteger(number)) return number;
  if (types.includes("number") && Number.isFinite(number)) return number;
  if (types.includes("string")) return text;
  if (types.includes("boolean")) return text === "true";
  if (types.includes("array")) {
    const items = plain.match(/[^\s,;[\]]+/g) ?? [];
    return items.map((item) => readValue(item, [shapes[0].items], path));
  }
  throw new FormError(`${path}: “${text}” is not a valid ${types.join(" or ")}`);
}

/** What a field takes in a few words, such as "string" or "0 to 3". @param {Field} field */
export function typeOf({ shapes }) {
  const describe = (/** @type {Schema} */ { type, minimum, maximum, items, minItems }) => {
    if (type === "array") return `${minItems ?? "some"} ${items.type}s: a, b`;
    const hasRange = minimum !== undefined && maximum !== undefined;
    return hasRange ? `${minimum} to ${maximum}` : type;
  };
  return shapes.map(describe).join(" or ");
}

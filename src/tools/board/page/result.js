// A result belongs to the move that ended the game. It is in the tags only while that move ends the main line.
// Otherwise it is written in the move's comment, as in [%result 0-1|resignation].

const TAGS = ["Result", "Reason", "Termination"];
const COMMAND = /\n?\[%result ((?:1-0|0-1|1\/2-1\/2)(?:\|[^\]]*)?)\]$/;

/** @param {Tag[]} tags @param {string} name */
export const valueOf = (tags, name) => tags.find(([other]) => other.toLowerCase() === name.toLowerCase())?.[1];

/**
 * `tags` with these values set in their places, or removed where they are empty.
 * @param {Tag[]} tags
 * @param {Record<string, string | null | undefined>} values
 */
export function withTags(tags, values) {
  const changed = [...tags];
  for (const [name, value] of Object.entries(values)) {
    const index = changed.findIndex(([other]) => other.toLowerCase() === name.toLowerCase());
    if (value) changed[index < 0 ? changed.length : index] = [changed[index]?.[0] ?? name, value];
    else if (index >= 0) changed.splice(index, 1);
  }
  return changed;
}

/** @param {Tag[]} tags @returns {Result | undefined} */
export function resultInTags(tags) {
  const [text, ...reasons] = TAGS.map((name) => valueOf(tags, name) ?? "");
  return ["1-0", "0-1", "1/2-1/2"].includes(text) ? [text, ...reasons] : undefined;
}

/**
 * `tags` for a main line that ends in `result`.
 * @param {Tag[]} tags
 * @param {Result} [result]
 */
export function tagsWithResult(tags, result) {
  if (String(result) === String(resultInTags(tags))) return tags;
  return withTags(tags, Object.fromEntries(TAGS.map((name, index) => [name, (result ?? ["*"])[index]])));
}

/** @param {string} text @returns {{ comment: string, result?: Result }} */
export const splitComment = (text) => ({ comment: text.replace(COMMAND, ""), result: text.match(COMMAND)?.[1].split("|") });

/** @param {string} comment @param {Result} [result] */
export function joinComment(comment, result) {
  if (!result) return comment;
  const values = result.map((value) => value.replace(/[\]|]/g, " ")).join("|").replace(/\|+$/, "");
  return `${comment}${comment && "\n"}[%result ${values}]`;
}

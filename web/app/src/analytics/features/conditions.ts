import type { Schemas } from '../../api/client.js';
import { OP_LABELS } from '../shared/operators.js';

export type Condition = Schemas['ConditionDto'];
export type ClickedElement = Schemas['ClickedElementDto'];
export type Rule = Schemas['RuleDto'];
export type RuleDraft = Pick<Rule, 'name' | 'conditions'>;

export const FIELD_LABELS: Record<Condition['field'], string> = {
  text: 'Text',
  track: 'data-track',
  elementId: 'Element id',
  href: 'Link target',
  tag: 'Tag',
  area: 'Page area',
  path: 'Page',
  host: 'Host',
};

export const conditionsInWords = (conditions: Condition[]): string =>
  conditions.map(({ field, op, value }) => `${FIELD_LABELS[field]} ${OP_LABELS[op]} “${value}”`).join(' and ');

const LONGEST_NAME = 200;

export function elementName({ element: { text, track, elementId, href } }: ClickedElement): string {
  return text ?? track ?? elementId ?? href ?? 'No text';
}

/**
 * A rule for an element, by the trait least likely to change. An element with no trait of its own can only be told by
 * its place, which may hold others too: then `isSpecific` is false.
 */
export function suggestRule(clicked: ClickedElement): { draft: RuleDraft; isSpecific: boolean } {
  const traits = { ...clicked.element, path: clicked.pageCount === 1 ? clicked.paths[0] : null };
  const by = (...fields: (keyof typeof traits)[]): Condition[] =>
    fields.flatMap((field) => (traits[field] ? [{ field, op: 'equals' as const, value: traits[field] }] : []));

  const { track, elementId, text, href } = traits;
  // The nearest data-track may mark a whole section, so the text narrows it to this element.
  const specific = elementId ? by('elementId') : track ? by('track', 'text') : by(text ? 'text' : 'href', 'tag');
  const isSpecific = Boolean(elementId ?? track ?? text ?? href);
  const name = isSpecific ? [...elementName(clicked)].slice(0, LONGEST_NAME).join('') : '';
  return { draft: { name, conditions: isSpecific ? specific : by('tag', 'area', 'path') }, isSpecific };
}

import { safeText } from './settings.js';

const PRIVATE = '[data-private]';
/** Their content is what someone typed or chose, far more than a name (a form's), or no text (an icon's style). */
const CONTENT_NOT_READ = 'textarea,select,form,style';
const LANDMARKS: Record<string, string | undefined> = {
  banner: 'header',
  navigation: 'nav',
  contentinfo: 'footer',
  complementary: 'aside',
};
/** A click on a huge card costs no more than one on a button. */
const MOST_NODES_READ = 60;

export const BUTTON_INPUT = '[type=submit],[type=button],[type=reset]';

export const attribute = (element: Element | undefined, name: string): string | null | undefined =>
  element?.getAttribute(name);

/** The element and its ancestors as they are shown: through slots, and out of shadow roots. */
export const lineOf = (element?: Element | null): Element[] =>
  element
    ? [element, ...lineOf(element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot).host)]
    : [];

export const nearest = (element: Element, selector: string): Element | undefined =>
  lineOf(element).find((ancestor) => ancestor.matches(selector));

/** The text that is shown, else the name given for screen readers. `innerText` would lay out and skip nothing private. */
const textOf = (root: Element): string => {
  let nodesLeft = MOST_NODES_READ;
  const read = (node: Node): string => {
    if (node.nodeType === 3) return (node as Text).data;
    const element = node as HTMLElement & Partial<HTMLSlotElement>;
    if (node.nodeType !== 1 || element.closest(PRIVATE) || element.isContentEditable) return '';
    const { display } = getComputedStyle(element);
    if (display === 'none') return '';

    let text = '';
    if (!element.matches(CONTENT_NOT_READ)) {
      for (const child of element.assignedNodes?.({ flatten: true }) ?? (element.shadowRoot ?? element).childNodes) {
        if (nodesLeft-- < 0) break;
        text += read(child);
      }
    }
    if (text.trim()) return display === 'inline' ? text : ` ${text} `;
    const caption = element.matches(BUTTON_INPUT) && attribute(element, 'value');
    return ` ${caption || attribute(element, 'aria-label') || attribute(element, 'alt') || attribute(element, 'title') || ''} `;
  };
  return read((root as HTMLInputElement).labels?.[0] ?? root);
};

const landmarkOf = (element: Element): string => {
  const role = attribute(element, 'role') ?? element.localName;
  return LANDMARKS[role] ?? role;
};

export const describeElement = (element: Element, href?: string): object => ({
  tag: element.localName,
  text: safeText(nearest(element, PRIVATE) ? '' : textOf(element)),
  // Not `element.id`, which in a form may be the field of that name.
  elementId: safeText(attribute(element, 'id')),
  href,
  area: lineOf(element)
    .map(landmarkOf)
    .find((name) => /^(header|nav|main|footer|aside|dialog)$/.test(name)),
  track: safeText(attribute(nearest(element, '[data-track]'), 'data-track')),
});

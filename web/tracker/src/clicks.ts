import { watchClick } from './click-problems.js';
import { attribute, BUTTON_INPUT, describeElement, lineOf, nearest } from './describe-element.js';
import { forEachRoot, listen } from './host-page.js';
import { pageUrl, record } from './outbox.js';
import { safeUrl } from './settings.js';

const LINK = ':any-link';
/** The browser answers a click on these by itself, in ways that leave no trace in the document. */
const SELF_ANSWERING = `input:not(${BUTTON_INPUT}),select,textarea,video,audio,canvas`;
const CONTROL = `${LINK},button,input,select,textarea,summary,[onclick],[role=button],[role=link],[role=tab],[role^=menuitem]`;

const isFile = (url: URL): boolean =>
  /\.(pdf|zip|gz|7z|rar|dmg|exe|msi|pkg|deb|apk|csv|epub|mp[34]|(doc|xls|ppt)x?)$/i.test(url.pathname);
const hasPointer = (element: Element): boolean => getComputedStyle(element).cursor === 'pointer';
const siteOf = (url: URL | Location): string => url.host.replace(/^www\./, '');

const onClick = (event: MouseEvent): void => {
  const hit = event.composedPath()[0] as Element;
  const control =
    nearest(hit, CONTROL) ??
    // Else what looks clickable: the cursor is inherited, so that is the outermost element with a pointer.
    // A label passes its click on to its field, where it is counted.
    (!nearest(hit, 'label') && lineOf(hit)[lineOf(hit).findIndex((element) => !hasPointer(element)) - 1]);
  const link = nearest(hit, LINK);
  // Of the mouse's other buttons, only the middle one does something: it opens a link.
  if (!control || !event.isTrusted || event.button > (link ? 1 : 0)) return;

  const target = link && new URL(attribute(link, 'href')!, link.baseURI);
  const address = target && safeUrl(target.href);
  const href = target?.origin === location.origin ? address!.replace(location.origin, '') : address;
  const click = { url: pageUrl(), element: describeElement(control, href) };
  record('click', click);

  if (target) {
    const isDownload = link.matches('[download]') || isFile(target);
    if (isDownload || (target.host && siteOf(target) !== siteOf(location))) {
      record('custom', { name: isDownload ? 'download' : 'outbound', props: { url: address } });
    }
  }
  if (!nearest(hit, SELF_ANSWERING)) watchClick(control, click, target && href !== 'javascript:' && event);
};

export const trackClicks = (): void => {
  listen(window, 'click auxclick', onClick);
  forEachRoot((root) =>
    listen(root, 'submit', (event) => {
      const form = event.target as Element;
      // A form in a slot passes through the slot's root too.
      if (root.contains(form)) record('click', { element: describeElement(form) });
    }),
  );
};

// The tracker is a guest: the page reaches it only through these functions, so that no fault of ours reaches the page.

type Method = (this: unknown, ...args: unknown[]) => unknown;

export const guarded =
  <Args extends unknown[]>(work: (...args: Args) => unknown) =>
  (...args: Args): void => {
    try {
      work(...args);
    } catch {
      // A lost event is better than a broken page.
    }
  };

/** Listens in the capture phase, where the page cannot stop an event before it is seen. */
export const listen = <Kind extends Event>(
  target: EventTarget | undefined,
  types: string,
  listener: (event: Kind) => unknown,
): void => types.split(' ').forEach((type) => target?.addEventListener(type, guarded(listener as EventListener), true));

/** Calls `observer` after each call of the named methods or setters. It gets the receiver, and never the arguments. */
export const afterCalls = <Owner extends object>(
  owner: Owner | undefined,
  names: string,
  observer: (receiver: Owner) => unknown,
): void =>
  names.split(' ').forEach(
    guarded((name) => {
      const methods = owner as Record<string, Method>;
      // eslint-disable-next-line @typescript-eslint/unbound-method -- it is applied to its receiver
      const setter = Object.getOwnPropertyDescriptor(owner, name)?.set as Method | undefined;
      const original = setter ?? methods[name]!;
      const observed: Method = function (...args) {
        const result = original.apply(this, args);
        guarded(observer)(this as Owner);
        return result;
      };
      if (setter) Object.defineProperty(owner, name, { set: observed });
      else methods[name] = observed;
    }),
  );

/** Visits the document and every open shadow root, now and later: changes and most events do not leave their root. */
export const forEachRoot = (visit: (root: Document | ShadowRoot) => void): void => {
  const enter = ({ shadowRoot }: { shadowRoot: Document | ShadowRoot | null }): void => {
    if (!shadowRoot) return;
    visit(shadowRoot);
    shadowRoot.querySelectorAll('*').forEach(enter);
  };
  enter({ shadowRoot: document });
  afterCalls(Element.prototype, 'attachShadow', enter);
};

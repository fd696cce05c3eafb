import { type ComponentType, lazy, type ReactNode, Suspense } from 'react';

/** A dialog whose script loads when it is first opened, which keeps modals and forms out of the first screen. */
export function lazyDialog<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const Loaded = lazy(async () => ({ default: await load() })) as ComponentType<Props>;
  return function LazyDialog(props: Props): ReactNode {
    return (
      <Suspense>
        <Loaded {...props} />
      </Suspense>
    );
  };
}

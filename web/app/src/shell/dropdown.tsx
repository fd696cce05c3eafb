import { type ComponentProps, type ReactNode, useId, useRef } from 'react';
import classes from './dropdown.module.css';

interface Props extends Omit<ComponentProps<'button'>, 'children'> {
  /** What the button shows. */
  face: ReactNode;
  /** Links and buttons, and `<hr>` between groups of them. */
  children: ReactNode;
}

/**
 * The header's menus. The browser's popover closes itself and minds the focus, and Mantine's `Menu` would take a tenth
 * of the first screen's script.
 */
export function Dropdown({ face, children, ...props }: Props): ReactNode {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  return (
    <>
      <button type="button" popoverTarget={id} ref={button} {...props}>
        {face}
      </button>
      <div
        id={id}
        popover="auto"
        className={classes.dropdown}
        onBeforeToggle={({ currentTarget }) =>
          currentTarget.style.setProperty('--button-left', `${button.current?.getBoundingClientRect().left}px`)
        }
        onClick={({ currentTarget, target }) => (target as Element).closest('a, button') && currentTarget.hidePopover()}
      >
        {children}
      </div>
    </>
  );
}

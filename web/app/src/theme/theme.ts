import {
  alpha,
  createTheme,
  type CSSVariablesResolver,
  type MantineColorsTuple,
  type MantineThemeColors,
} from '@mantine/core';

const shades = (list: string): MantineColorsTuple => list.split(' ') as unknown as MantineColorsTuple;

/**
 * Shade 7 carries white text and shade 9 reads on shade 1, both at 4.5:1 or more. Keep to these colours: `brand` for
 * actions and figures, `violet` for what an assistant did, `yellow` for caveats and `red` for what goes away.
 */
const brand = shades('#eef8f4 #dcf0e8 #b5e0d1 #8acfb8 #5fbfa2 #37a486 #218870 #16705d #125b4c #0f4a3f');

export const theme = createTheme({
  colors: {
    brand,
    green: brand,
    teal: brand,
    violet: shades('#f6f3fd #ece6fa #d9cdf5 #c3b1ee #b19ce9 #9275dc #7b59cd #6745b8 #563899 #452e7a'),
    blue: shades('#f0f6fc #e0edf9 #bfd9f2 #9ac3ea #7ab0e2 #4c90d1 #3178bd #2563a0 #205283 #1c436a'),
    yellow: shades('#fdf8eb #fbefd0 #f6dd9f #f0c96d #e8b544 #d39a1e #b07c12 #8c610d #744f0e #5f410f'),
    red: shades('#fdf3f1 #fbe4e0 #f6c7bf #f2a99d #ee9082 #de6553 #c94a38 #b03a2a #922f23 #78291f'),
    gray: shades('#f7f7f4 #f0f0ec #e6e6e1 #dcdcd6 #c9cac3 #a3a69e #7d827a #5d635d #414742 #2a2f2c'),
    dark: shades('#e4e8e5 #c3cac6 #a0aaa5 #77827d #39423f #2c3431 #232a28 #1a201e #121715 #0c100f'),
  },
  primaryColor: 'brand',
  primaryShade: 7,
  black: '#1c2321',
  fontFamily: '"Figtree Variable", system-ui, sans-serif',
  fontSizes: { xs: '0.8125rem', sm: '0.875rem', md: '0.9375rem', lg: '1.0625rem', xl: '1.25rem' },
  headings: {
    fontFamily: 'inherit',
    fontWeight: '650',
    sizes: {
      h1: { fontSize: '1.625rem', lineHeight: '1.25' },
      h2: { fontSize: '1.0625rem', lineHeight: '1.35' },
      h3: { fontSize: '0.9375rem', lineHeight: '1.4' },
    },
  },
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  // Plain objects, not `Modal.extend()`, which would pull each component into the first screen's script.
  components: {
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600, lts: 0, fz: 12 } },
    Card: { defaultProps: { withBorder: true, radius: 'lg', padding: 'lg', bg: 'var(--mantine-color-body)' } },
    Menu: { defaultProps: { shadow: 'md', withInitialFocusPlaceholder: false } },
    SegmentedControl: { defaultProps: { withItemsBorders: false } },
    Modal: {
      defaultProps: {
        radius: 'lg',
        padding: 'lg',
        closeButtonProps: { 'aria-label': 'Close' },
        overlayProps: { backgroundOpacity: 0.45 },
      },
    },
  },
});

/** Mantine's own dark tints are darker than the surfaces that they sit on. */
function darkTints(colors: MantineThemeColors): Record<string, string> {
  const tints = Object.entries(colors).flatMap(([name, shade]): [string, string][] => [
    [`--mantine-color-${name}-light`, alpha(shade[5], 0.18)],
    [`--mantine-color-${name}-light-hover`, alpha(shade[5], 0.28)],
    [`--mantine-color-${name}-light-color`, shade[2]],
  ]);
  return Object.fromEntries(tints);
}

export const cssVariables: CSSVariablesResolver = ({ colors }) => ({
  variables: {},
  light: {
    '--mantine-color-dimmed': 'var(--mantine-color-gray-7)',
    '--mantine-color-placeholder': '#6f756e',
    '--mantine-color-error': 'var(--mantine-color-red-7)',
  },
  dark: {
    ...darkTints(colors),
    '--mantine-color-placeholder': '#8d9893',
    '--mantine-color-error': 'var(--mantine-color-red-4)',
  },
});

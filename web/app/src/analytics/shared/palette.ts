/** Series colours, in order, as the theme's variables. Each stands out on both light and dark. */
export const SERIES_COLORS = ['brand-5', 'blue-5', 'yellow-5', 'red-5', 'violet-5', 'gray-6'].map(
  (shade) => `--mantine-color-${shade}`,
);

import { useComputedColorScheme } from '@mantine/core';
import type { DefaultLabelFormatterCallbackParams, EChartsOption } from 'echarts';
import { BarChart, PieChart, SankeyChart } from 'echarts/charts';
import { GridComponent, TooltipComponent } from 'echarts/components';
import { type EChartsType, init, use as register } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { SERIES_COLORS } from './palette.js';

register([BarChart, PieChart, SankeyChart, GridComponent, TooltipComponent, SVGRenderer]);

/** Without `tooltip`, whose formatters ECharts would read as HTML. */
export type ChartOption = Pick<EChartsOption, 'series' | 'grid' | 'xAxis' | 'yAxis' | 'color'>;
export type ChartItem = DefaultLabelFormatterCallbackParams;

export interface ChartColors {
  text: string;
  dimmed: string;
  line: string;
  surface: string;
  series: string[];
}

export interface ChartProps {
  /** What the chart shows, for those who cannot see it. */
  label: string;
  height: number | string;
  option: (colors: ChartColors) => ChartOption;
  /** The lines of an item's tooltip, as plain text. The first is its heading. */
  tooltip?: (item: ChartItem) => string[];
  onSelect?: (item: ChartItem) => void;
}

function readColors(element: Element): ChartColors {
  const style = getComputedStyle(element);
  const read = (name: string): string => style.getPropertyValue(name).trim();
  return {
    text: read('--mantine-color-text'),
    dimmed: read('--mantine-color-dimmed'),
    line: read('--app-line'),
    surface: read('--mantine-color-body'),
    series: SERIES_COLORS.map(read),
  };
}

function asElements(lines: string[]): HTMLElement[] {
  return lines.map((line, index) => {
    const element = Object.assign(document.createElement('div'), { textContent: line });
    if (index === 0) element.style.fontWeight = '600';
    return element;
  });
}

export function EChartsChart({ label, height, option, tooltip, onSelect }: ChartProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const chart = useRef<EChartsType>(null);
  const scheme = useComputedColorScheme();
  const select = useEffectEvent((item: ChartItem) => onSelect?.(item));

  useEffect(() => {
    const instance = init(box.current, null, { renderer: 'svg' });
    chart.current = instance;
    instance.on('click', (item) => select(item));
    const observer = new ResizeObserver(() => instance.resize());
    observer.observe(box.current as Element);
    return () => {
      observer.disconnect();
      instance.dispose();
    };
  }, []);

  useEffect(() => {
    // A frame later, because the provider sets the scheme's variables after its children's effects.
    const frame = requestAnimationFrame(() => {
      const element = box.current as Element;
      const colors = readColors(element);
      const complete: EChartsOption = {
        animation: false,
        color: colors.series,
        textStyle: { color: colors.text, fontFamily: getComputedStyle(element).fontFamily },
        ...option(colors),
        tooltip: {
          show: tooltip !== undefined,
          confine: true,
          backgroundColor: colors.surface,
          borderColor: colors.line,
          textStyle: { color: colors.text, fontSize: 13 },
          extraCssText: 'max-width: 20rem; white-space: normal; overflow-wrap: anywhere',
          formatter: (item) => asElements(tooltip?.(item as ChartItem) ?? []),
        },
      };
      chart.current?.setOption(complete, { notMerge: true });
    });
    return () => cancelAnimationFrame(frame);
  }, [option, tooltip, scheme]);

  return <div ref={box} role="img" aria-label={label} style={{ height, minWidth: 0, overflow: 'hidden' }} />;
}

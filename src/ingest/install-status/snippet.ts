import type { Project } from '../../projects/project.entity.js';

const escapeAttribute = (value: string): string => value.replace(/[&"'<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** The tracker scrubs before it sends, so it must be told what this project keeps. */
export function snippetFor(project: Project, publicUrl: string): string {
  const attributes = Object.entries({
    src: `${publicUrl}/script.js`,
    'data-project': project.id,
    'data-query-keys': project.queryKeys.join(' '),
    'data-numbered-paths': project.numberedPaths.join(' '),
  }).flatMap(([name, value]) => (value ? [`${name}="${escapeAttribute(value)}"`] : []));
  return `<script defer ${attributes.join(' ')}></script>`;
}

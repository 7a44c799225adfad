export { compareSides } from './compare';
export { formatJson } from './format-json';
export { formatMarkdown } from './format-markdown';
export { formatText } from './format-text';
export { withPasswordsHidden } from './passwords';
export { readSides } from './read-side';
export { hasSeverity } from './report';

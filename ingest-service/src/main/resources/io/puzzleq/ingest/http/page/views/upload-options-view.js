// Shows the options that apply to the chosen input, and turns them into an upload's query.

import { dropdown, el, labelled, row } from '../common/dom.js';
/** @import { Input, Option } from '../common/upload-options.js' */
import { forRegions, labelOf, OPTIONS } from '../common/upload-options.js';
import { KINDS } from '../kinds/kinds.js';

const TEXT_FILE = /\.(jsonl?|ndjson|txt|csv|tsv|in)(\.gz)?$/i;
const FILE_WITH_HEADER = /\.(np[yz]|tiff?|btf|png|gif|bmp|mh[ad]|nrrd|nhdr)(\.gz)?$/i;

const kind = dropdown('upload-kind', {
  '': 'as the input shows',
  ...Object.fromEntries([...KINDS.keys()].map((name) => [name, name])),
});
const priority = dropdown('priority', { high: 'high', normal: 'normal', low: 'low' });
priority.value = 'normal';

/** @param {[string, Option]} entry */
function controlFor([name, option]) {
  const id = `option-${name}`;
  const control = option.choices ? dropdown(id, {}) : el('input', { id, size: 12, spellcheck: false, ...option.field });
  return { name, option, control, label: labelled(option.label, control) };
}

const controls = Object.entries(OPTIONS).map(controlFor);
const controlNamed = (/** @type {string} */ wanted) =>
  wanted === 'kind' ? kind : controls.find(({ name }) => name === wanted)?.control;
const valueOfOption = (/** @type {string} */ name) => controlNamed(name)?.value ?? '';

const reason = el('p', { id: 'option-reason', className: 'error' });
const usual = row();
const rare = row();
const more = el('details', {}, el('summary', {}, 'More choices'), rare);
export const optionsElement = el(
  'div',
  { className: 'stack' },
  row(labelled('Kind', kind), labelled('Priority', priority)),
  reason,
  usual,
  more,
);

/** A file's name is only a guess at its content, so an option that the service has asked for shows in any case.
 * @type {Set<string>}
 */
const askedFor = new Set();

/** @type {File[]} */
let chosenFiles = [];

/** @type {(files: File[]) => Input} */
function inputOf(files) {
  const arrays = files.filter(({ name }) => !TEXT_FILE.test(name));
  return {
    kind: kind.value,
    files: files.length,
    hasArrays: arrays.length > 0,
    hasText: files.length === 0 || files.some(({ name }) => !FILE_WITH_HEADER.test(name)),
    hasRawBytes: arrays.some(({ name }) => !FILE_WITH_HEADER.test(name)),
  };
}

/** @type {(name: string, input: Input) => boolean} */
function applies(name, input) {
  if (name === 'value') {
    return applies('cells', input) && /^\w+$/.test(valueOfOption('cells'));
  }
  return askedFor.has(name) || Boolean(OPTIONS[name]?.applies(input));
}

/** @type {(menu: HTMLElement & {value: string}, choices: Record<string, string>) => void} */
function setChoices(menu, choices) {
  const chosen = menu.value in choices ? menu.value : '';
  const entries = Object.entries(choices).sort(([a], [b]) => Number(a !== '') - Number(b !== ''));
  menu.replaceChildren(...entries.map(([value, text]) => el('option', { value }, text)));
  menu.value = chosen;
}

function showChoices() {
  for (const { name, option, control, label } of controls) {
    label.firstElementChild?.replaceChildren(labelOf(name, kind.value) ?? '');
    if (option.choices) {
      setChoices(control, option.choices(kind.value));
    }
  }
}

function showControls() {
  const input = inputOf(chosenFiles);
  for (const { name, option, control, label } of controls) {
    label.hidden = !applies(name, input);
    control.disabled = label.hidden;
    const parent = option.isRare?.(input) ? rare : usual;
    if (label.parentElement !== parent) {
      parent.insertBefore(
        label,
        controls.slice(Object.keys(OPTIONS).indexOf(name)).find((next) => next.label.parentElement === parent)?.label ?? null,
      );
    }
  }
  const hasLayers = kind.value === 'volume' && !uploadQuery(chosenFiles).has('stack');
  Object.assign(controlNamed('size') ?? {}, { placeholder: hasLayers ? 'layers x rows x cols' : 'rows x cols' });
  Object.assign(controlNamed('value') ?? {}, { placeholder: valueOfOption('cells') === 'phase' ? '85 or 85:170' : '127' });
  usual.hidden = [...usual.children].every((label) => label.hasAttribute('hidden'));
}

/** @type {(input: Input) => Record<string, string>} */
function cellsParameters(input) {
  const choice = valueOfOption('cells');
  const value = valueOfOption('value').trim();
  if (choice === 'above' || choice === 'upTo') {
    return { threshold: value, ...(forRegions(input) && { open: choice === 'above' ? '1' : '0' }) };
  }
  return choice === 'phase' ? { phase: value } : Object.fromEntries(new URLSearchParams(choice));
}

/** @param {File[]} files none for pasted text */
export function uploadQuery(files) {
  const input = inputOf(files);
  /** @type {Record<string, string>} */
  const values = { kind: kind.value, priority: priority.value };
  for (const { name, control } of controls.filter(({ name }) => name !== 'value' && applies(name, input))) {
    const text =
      control instanceof HTMLInputElement && control.type === 'checkbox' ? (control.checked ? 'true' : '') : control.value;
    const cleaned = name === 'size' ? text.replace(/\s/g, '').replace(/[,*]/g, 'x') : name === 'symbols' ? text : text.trim();
    Object.assign(values, name === 'cells' ? cellsParameters(input) : { [name]: cleaned });
  }
  return new URLSearchParams(Object.entries(values).filter(([, value]) => value !== ''));
}

/** @param {File[]} files */
export function showOptionsFor(files) {
  chosenFiles = files;
  askedFor.clear();
  pointTo([]);
}

/** Marks the controls that these uploads were refused for, and moves the focus to the first.
 * @param {{askedFor?: string[], outcome?: string}[]} uploads
 */
export function pointTo(uploads) {
  const options = uploads.flatMap(({ askedFor = [] }) => askedFor);
  reason.textContent = uploads.find(({ askedFor }) => askedFor?.length)?.outcome ?? '';
  for (const option of options) {
    askedFor.add(option);
  }
  showControls();
  const asked = ['kind', ...Object.keys(OPTIONS)].filter((name) => options.includes(name)).map(controlNamed);
  for (const control of [kind, ...controls.map(({ control }) => control)]) {
    control.ariaInvalid = asked.includes(control) ? 'true' : null;
  }
  more.open ||= asked.some((control) => rare.contains(control ?? null));
  asked[0]?.focus();
}

kind.addEventListener('change', () => {
  askedFor.clear();
  showChoices();
});
optionsElement.addEventListener('change', ({ target }) => {
  Object.assign(target ?? {}, { ariaInvalid: null });
  showControls();
});
showChoices();
showControls();

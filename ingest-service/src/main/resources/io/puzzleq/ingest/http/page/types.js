// The shapes of the service's JSON and of the page's own parts. Only the type checker reads this file.

/**
 * @typedef {object} Status
 * @property {string} batch
 * @property {'submitting' | 'running' | 'done' | 'cancelling' | 'cancelled' | 'expired'} state
 * @property {number} total
 * @property {number} ok
 * @property {number} invalid
 * @property {number} failed
 * @property {number} cancelled
 * @property {number} unproven
 * @property {string[]} inputs
 * @property {string} submittedAt
 * @property {string} [finishedAt]
 * @property {number} [jobsPerSecond]
 * @property {number} [secondsLeft]
 * @property {number} [idleSeconds]
 * @property {boolean} [resultsDeleted]
 * @property {string[]} [notes]
 * @property {string} priority
 * @property {string} [owner]
 * @property {{message: string}} [waitingFor]
 * @property {RunningJob[]} [running]
 */

/** @typedef {{timeUsedMs: number, answer?: number, lowerBound?: number, shareDone?: number}} Progress */

/** @typedef {{index: number, held?: boolean, progress?: Progress}} RunningJob */

/** @typedef {{min: number, max: number, mean: number, binStart: number, binWidth: number, counts: number[]}} Histogram */

/**
 * @typedef {object} Statistics
 * @property {number} results
 * @property {boolean} caughtUp
 * @property {Record<string, number>} counts
 * @property {Record<string, Histogram>} answers
 * @property {{index: number, id?: string, timeUsedMs: number}[]} slowest
 * @property {number[]} unanswered
 */

/**
 * @typedef {object} Worker
 * @property {string} id
 * @property {string} host
 * @property {number} threads
 * @property {number} busy
 * @property {number} waiting
 * @property {number} jobsPerSecond
 * @property {number} heapUsedBytes
 * @property {number} heapMaxBytes
 * @property {{batch?: string, index?: number, ageMs: number, waitingForMemory: boolean, held?: boolean, progress?: Progress}[]} running
 */

/** @typedef {(string | (number | null)[])[] | {rows: number, cols: number, bits: string}} GridJson */

/**
 * @typedef {object} Job
 * @property {string} kind
 * @property {GridJson} [grid]
 * @property {GridJson} [goal]
 * @property {string} [id]
 * @property {string} [wrap]
 * @property {number} [states]
 * @property {string | GridJson} [pattern]
 * @property {GridJson} [toggles]
 * @property {boolean} [labels]
 * @property {boolean} [detail]
 * @property {number} [timeLimitMs]
 */

/**
 * @typedef {object} Result
 * @property {number} index
 * @property {string} [id]
 * @property {string} [kind]
 * @property {'ok' | 'invalid' | 'failed' | 'cancelled'} status
 * @property {{message: string}} [error]
 * @property {number} answer
 * @property {[number, number]} [part]
 * @property {object} [random]
 * @property {boolean} [attemptWorks]
 * @property {number} [attemptPresses]
 * @property {string} [attemptError]
 * @property {unknown} [meta]
 * @property {number} [nullity]
 * @property {{answer: number, lowerBound?: number, presses?: GridJson}} [best]
 * @property {boolean} [optimal]
 * @property {number} [lowerBound]
 * @property {GridJson} [presses]
 * @property {GridJson} [witness]
 * @property {number[][]} [labels]
 * @property {number} [largest]
 * @property {boolean} [windsHorizontally]
 * @property {boolean} [windsVertically]
 * @property {boolean} [windsInDepth]
 * @property {boolean} [spansHorizontally]
 * @property {boolean} [spansVertically]
 * @property {boolean} [spansInDepth]
 * @property {number[]} [shape]
 * @property {[number, number][]} [sizes]
 * @property {number} [openCells]
 * @property {number} [connectedHorizontally]
 * @property {number} [connectedVertically]
 * @property {number} [connectedInDepth]
 * @property {number} [windingRank]
 * @property {Region[]} [regions]
 */

/** @typedef {'layer' | 'row' | 'col'} Coordinate */

/** @typedef {Pick<Result, `${'winds' | 'spans'}${'Horizontally' | 'Vertically' | 'InDepth'}`>} Connections */

/**
 * A region has no box and no centroid along an axis round which it winds.
 * @typedef {Connections & {label: number, size: number, box: {[along in Coordinate]?: {start: number, extent: number}},
 *   centroid: {[along in Coordinate]?: number}}} Region
 */

/** @typedef {{shape: number[], wrap: string[], step: number, labels: number[][]}} Layer */

/** @typedef {{rows: number, cols: number, at: (row: number, col: number) => number}} Grid */

/**
 * How a cell looks. The description tells a screen reader all that the colour and the mark show.
 * @typedef {{colour: string, textColour?: string, mark?: string, description: string}} Cell
 */

/**
 * One board to draw. With a step, it can show only one in so many rows and columns.
 * @typedef {{title: string, rows: number, cols: number, wrap: string, cell: (row: number, col: number) => Cell, step?: number}} Scene
 */

/**
 * How the page describes and draws a kind of puzzle.
 * @typedef {object} Kind
 * @property {string} wrap the default for a job that names none
 * @property {(result: Result) => string} describe puts an ok result into words, using no field that holds a grid
 * @property {(job: Job, result?: Result) => Scene[]} scenes
 * @property {(result: Result, job: Job) => string} legend
 * @property {(job: Job) => Job} withDrawingFields changes a job so that its result has the fields that the scenes need
 * @property {(result: Result) => string[]} facts sentences on the rest of an ok result
 * @property {boolean} [hasRegions] whether the service gives its layers
 */

/** @typedef {{element: HTMLElement, title: string, navigate?: (query: URLSearchParams) => void}} View */

export {};

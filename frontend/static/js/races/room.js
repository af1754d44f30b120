/** The types of what a room's socket sends. See `docs/programmers/sockets.md`. */

/**
 * @typedef {{name: string, is_me: boolean, is_host: boolean, is_present: boolean, is_ready: boolean, wins: number}} RoomPlayer
 * @typedef {{name: string, rating: number}} RoomBot
 *
 * @typedef {object} Racer
 * @property {string} name
 * @property {boolean} is_me
 * @property {boolean} is_bot
 * @property {boolean} is_present
 * @property {string} run
 * @property {"playing" | "won" | "held" | "given_up" | "timed_out"} status
 * @property {number} progress
 * @property {number | null} place
 * @property {number | null} ms
 * @property {number | null} moves
 *
 * @typedef {object} Race
 * @property {string} game
 * @property {number} starters
 * @property {boolean} has_winner
 * @property {string} starts_at
 * @property {string} closes_at
 * @property {string | null} ended_at
 * @property {Racer[]} racers
 * @property {string | null} socket
 * @property {boolean} may_call_time
 * @property {boolean} may_see_cards
 *
 * @typedef {{id: string, game: string, rules_digest: string, socket: string, now: string, players: RoomPlayer[], bot: RoomBot | null, may_start: boolean, race: Race | null}} Room
 */

export {};

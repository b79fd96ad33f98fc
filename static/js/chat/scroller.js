/** Scroll the conversation for the student, but never away from what they are reading. */

const SLACK_PX = 12;

export class Scroller {
  #box;
  #newest;
  #height = 0;
  #changedUnseen = true;

  /**
   * @param {HTMLElement} box
   * @param {() => number} newest The scroll position from which the newest reply is best read.
   */
  constructor(box, newest) {
    this.#box = box;
    this.#newest = newest;
    new ResizeObserver(() => this.#resized()).observe(box);
  }

  toNewest() {
    this.#changedUnseen = !this.#box.clientHeight;
    this.#box.scrollTop = this.#newest();
  }

  toEnd() {
    this.#box.scrollTop = this.#box.scrollHeight;
  }

  /**
   * Follow a growing reply until its first line reaches the top, and then let it be read.
   * @param {() => void} change
   */
  following(change) {
    const wasAtEnd = this.#isAtEnd(this.#box.clientHeight);
    change();
    if (!wasAtEnd) return;
    if (this.#box.scrollTop > this.#newest() + SLACK_PX) this.toEnd();
    else this.toNewest();
  }

  /** @param {() => void} change Adds something above what is in view. */
  keepingPlace(change) {
    const fromEnd = this.#box.scrollHeight - this.#box.scrollTop;
    change();
    this.#box.scrollTop = this.#box.scrollHeight - fromEnd;
  }

  /** The sheet was opened, or the keyboard came up. */
  #resized() {
    const before = this.#height;
    this.#height = this.#box.clientHeight;
    if (!this.#height) return;
    if (!before && (this.#changedUnseen || !this.#box.scrollTop)) this.toNewest();
    else if (before && this.#isAtEnd(before)) this.toEnd();
  }

  /** @param {number} height */
  #isAtEnd(height) {
    return this.#box.scrollTop + height >= this.#box.scrollHeight - SLACK_PX;
  }
}

// The observer pattern over the fields of an object.

/**
 * @template {object} T
 * @param {T} object
 */
export function createObservable(object) {
  /** @type {{ fields: (keyof T)[], listener: () => void }[]} */
  const watchers = [];
  return {
    /**
     * Calls `listener` now, and after each update of one of `fields`.
     * @param {(keyof T)[]} fields
     * @param {() => void} listener
     */
    watch(fields, listener) {
      watchers.push({ fields, listener });
      listener();
    },
    /** @param {Partial<T>} changes */
    update(changes) {
      Object.assign(object, changes);
      for (const { fields, listener } of watchers) {
        if (fields.some((field) => field in changes)) listener();
      }
    },
  };
}

// Buttons that take each other's place and focus, where a double tap or a held key would press the next one too.

/**
 * @param {HTMLElement} button
 * @param {() => void} action
 */
export function onSinglePress(button, action) {
  button.addEventListener('click', ({ detail }) => detail < 2 && action());
  button.addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault());
}

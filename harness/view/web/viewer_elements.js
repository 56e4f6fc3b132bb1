// Builds the viewer's part of a page. Text is never parsed as HTML.
'use strict';
/* exported addChild, addButton, addLicences, setText */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {HTMLElement} parent
 * @param {Tag} tag
 * @param {string} className
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function addChild(parent, tag, className) {
    const child = document.createElement(tag);
    child.className = className;
    return parent.appendChild(child);
}

/**
 * @param {HTMLElement} parent
 * @param {string} text
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
function addButton(parent, text, action) {
    const button = addChild(parent, 'button', 'viewer-button');
    button.textContent = text;
    button.addEventListener('click', action);
    return button;
}

/** @param {HTMLElement} parent */
function addLicences(parent) {
    const details = addChild(parent, 'details', 'viewer-licences');
    addChild(details, 'summary', '').textContent = 'Licences of the libraries in this page';
    addChild(details, 'pre', '').textContent = pageText('notices');
}

/**
 * Leaves the same text alone, so that it can be selected and costs no layout.
 * @param {HTMLElement} element
 * @param {string} text
 */
function setText(element, text) {
    if (element.textContent !== text)
        element.textContent = text;
}

// Gives each fight in a report a button. Nothing is loaded until one is clicked, and one fight is open at a time.
'use strict';

{
    /** @type {Record<string, unknown>[]} */
    const fights = pageConfig().fights;
    /** @type {Promise<Viewer | undefined>} The last to be opened; clicks wait their turn behind it. */
    let latest = Promise.resolve(undefined);

    /**
     * @param {HTMLElement} figure
     * @param {HTMLButtonElement} button
     * @returns {Promise<Viewer>}
     */
    const openFight = async (figure, button) => {
        const config = fights[Number(figure.dataset.fight) - 1];
        const viewer = await mountViewer(figure, config, pageFiles(), () => {
            button.hidden = false;
            button.focus({preventScroll: true});
        });
        figure.scrollIntoView({block: 'nearest'});
        if (Number(config.frame1) > 0)
            viewer.replayMoment();
        return viewer;
    };

    for (const figure of document.querySelectorAll('figure')) {
        if (!figure.dataset.fight)
            continue;
        const button = addButton(figure, `▶ Watch ${figure.dataset.label}`, () => {
            button.hidden = true;
            latest = latest
                .then(earlier => {
                    earlier?.close();
                    return openFight(figure, button);
                })
                .catch(() => undefined); // the figure says what went wrong
        });
    }
    addLicences(document.body);
}

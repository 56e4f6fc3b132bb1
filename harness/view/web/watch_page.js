// The page of `watch --html`.
'use strict';

{
    const watch = () => {
        again.hidden = true;
        mountViewer(document.body, pageConfig(), pageFiles(), () => {
            again.hidden = false;
        }).catch(() => undefined); // the page says what went wrong
    };
    const again = addButton(document.body, '▶ Watch again', watch);
    addLicences(document.body);
    watch();
}

/** `all`, or a count of hours, days or weeks such as `7d`. */
export const rangePattern = /^(all|[1-9]\d*[hdw])$/;

/** `owner/name`, or the name alone. */
export const repositoryPattern = /^([\w.-]+\/)?[\w.-]+$/;

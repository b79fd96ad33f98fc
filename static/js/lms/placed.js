/** Hand the chosen links back to the platform. */

document.getElementById("placed").submit();

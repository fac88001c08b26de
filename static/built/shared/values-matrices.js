const{a:t,f:c}=require("shared/values-arrays.js");var s=({shape:e,data:o})=>c({shape:[t(e.slice(0,-2)),...e.slice(-2)],data:o});return{a:s};

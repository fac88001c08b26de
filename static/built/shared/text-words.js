var{lang:a,numbers:c,words:n}=globalThis.planchesLocale,r=(e,l)=>e.replace(/\{(\w+)\}/g,(s,o)=>`${l[o]}`);return{a:a,b:c,c:n,d:r};

var l=e=>e.normalize("NFKD").toLowerCase().replace(new RegExp("\\p{M}","gu"),"").replaceAll("œ","oe").replaceAll("æ","ae");return{a:l};

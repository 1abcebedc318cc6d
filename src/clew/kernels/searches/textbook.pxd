from clew.kernels.searches.finder cimport Finder
from clew.kernels.containers.run cimport Run


cdef class BestFirst(Finder):
    cdef int search(self, Run run) except -1 nogil
    cdef double first_step(self, Run run) except -1 nogil

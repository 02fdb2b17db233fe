! gfortran knows the vector names already, so an array expression needs only the library.
program loop
    use iso_c_binding
    implicit none
    interface
        real(c_double) function halfulp_log10(x) bind(c)
            import
            real(c_double), value :: x
        end function
    end interface
    integer, parameter :: length = 20000
    real(c_double) :: x(length), y(length)
    integer :: i, step

    x = [(0.5_c_double + i / 7001.0_c_double, i = 1, length)]
    do step = 1, 20
        do i = 1, length, step
            y(i:min(i + step - 1, length)) = log10(x(i:min(i + step - 1, length)))
        end do
        do i = 1, length
            if (y(i) /= halfulp_log10(x(i))) error stop "log10 is not halfulp's"
        end do
    end do
end program
